/**
 * Traces: recording them to memory or to a file, replaying them step for step, and cutting a failure down to the steps
 * that cause it.
 */
@NullMarked
package dev.hustings.replay;

import org.jspecify.annotations.NullMarked;
