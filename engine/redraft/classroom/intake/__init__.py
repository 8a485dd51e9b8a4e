"""Taking in what a school's system hands out: ZIPs, their unpacked folders, sheets and class lists."""
