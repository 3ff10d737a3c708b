/** The election problem: every processor outputs the same leader. */
@NullMarked
package dev.hustings.election;

import org.jspecify.annotations.NullMarked;
