//! Entry points for the benchmarks and fuzz targets. They may change in any release.

pub mod fuzz;
pub mod stages;
