"""An edit's type, put into easy English. The texts are data, in `redraft_assets/explanations`."""

from redraft.explain.explanation import Explanation, explain

__all__ = ["Explanation", "explain"]
