/**
 * The simulator: one thread, virtual time and a seed. One seed gives one trace, on every JVM. Start from {@link
 * dev.hustings.simulator.Simulator}.
 */
@NullMarked
package dev.hustings.simulator;

import org.jspecify.annotations.NullMarked;
