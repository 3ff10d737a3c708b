/** A run written down step by step, as text that names no class, so that it can be read, compared and replayed. */
@NullMarked
package dev.hustings.trace;

import org.jspecify.annotations.NullMarked;
