//! Users' word lists and picture folders.
