/** The papers' results, measured again: each is one sweep of the real protocols, set beside the figure that it should give. */
@NullMarked
package dev.hustings.papers;

import org.jspecify.annotations.NullMarked;
