"""The measures of detection and correction. They load none of Redraft's models.

Scores run from 0 to 100, as papers print them. A hypothesis is a corrected sentence as tokens.
"""
