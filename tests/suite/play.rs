//! Game night.
