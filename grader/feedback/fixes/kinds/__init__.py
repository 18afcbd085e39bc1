"""The changes that are tried: one module for each family, all in one table."""

from grader.feedback.fixes.kinds import (
    arithmetic,
    blocks,
    bounds,
    calls,
    comparisons,
    constants,
    conversions,
    indexes,
    logic,
    names,
    returns,
    statements,
)

FAMILIES = (
    comparisons,
    bounds,
    arithmetic,
    constants,
    logic,
    names,
    indexes,
    calls,
    conversions,
    returns,
    blocks,
    statements,
)
RULES = [rule for family in FAMILIES for rule in family.RULES]
