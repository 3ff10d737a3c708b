package dev.hustings.sweep;

/**
 * What the completed runs of one row gave for one measure.
 *
 * @param deviation the sample standard deviation of one run; 0 if there was only one
 */
public record Spread(double mean, double deviation, double min, double max) {}
