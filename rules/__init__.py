"""Dash and Portentious as pure functions over frozen values, with the standard library alone."""

from rules import dash, portentious
from rules.errors import RuleError

__all__ = ["RuleError", "dash", "portentious"]
