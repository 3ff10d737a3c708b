/** What a protocol must achieve, stated once over its outputs. Every engine judges by these properties. */
@NullMarked
package dev.hustings.problem;

import org.jspecify.annotations.NullMarked;
