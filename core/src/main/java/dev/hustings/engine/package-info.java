/**
 * What all engines share: how a processor takes a step, how messages are counted, and how a run is judged. It is for
 * those who write an engine or watch a run.
 */
@NullMarked
package dev.hustings.engine;

import org.jspecify.annotations.NullMarked;
