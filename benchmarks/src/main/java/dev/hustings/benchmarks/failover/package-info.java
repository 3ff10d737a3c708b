/** Real processes that are killed, frozen and cut off: how fast leadership moves beside its peers, and the soak. */
@NullMarked
package dev.hustings.benchmarks.failover;

import org.jspecify.annotations.NullMarked;
