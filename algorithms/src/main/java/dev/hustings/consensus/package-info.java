/** Consensus whose pattern of messages is set only by delays. */
@NullMarked
package dev.hustings.consensus;

import org.jspecify.annotations.NullMarked;
