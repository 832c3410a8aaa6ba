//! Image comparison and its report.
