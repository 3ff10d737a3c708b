/**
 * The fuzzer: many seeded runs with drawn ids, initiators, faults and schedules, and the first failure made small.
 * Start from {@link dev.hustings.fuzz.Fuzzer}.
 */
@NullMarked
package dev.hustings.fuzz;

import org.jspecify.annotations.NullMarked;
