/**
 * What a protocol's author writes against: a deterministic state machine, and the effects it may ask for. Nothing here
 * knows about actors, threads or clocks.
 */
@NullMarked
package dev.hustings.protocol;

import org.jspecify.annotations.NullMarked;
