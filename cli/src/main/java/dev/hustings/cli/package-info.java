/**
 * The {@code hustings} command: a thin layer that turns options into calls of the Java API, and results into text or
 * JSON.
 */
@NullMarked
package dev.hustings.cli;

import org.jspecify.annotations.NullMarked;
