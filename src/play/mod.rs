//! Game night: patterns, claims, calling and odds.
