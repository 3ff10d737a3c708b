package dev.hustings.benchmarks;

/**
 * What one algorithm costs on one route. A time for a message that is lost in the fixed cost is NaN.
 *
 * @param fixed the nanoseconds of the whole small run, which are mostly the cost of starting
 * @param usual the nanoseconds of each further message in the usual run
 * @param large the same in a run with ten times the messages
 * @param messages those of the large run
 */
record SurveyRow(String route, String algorithm, double fixed, double usual, double large, double messages) {
    /** How many times as much a message costs in the large run. */
    double growth() {
        return large / usual;
    }
}
