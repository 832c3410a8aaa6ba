//! Entry points for the benchmarks and fuzz targets. They may change in any release.

pub mod fuzz;
pub mod fuzz_merge;
pub mod stages;
