/** How Hustings refuses bad input: one exception, whose message names the cause and the way out. */
@NullMarked
package dev.hustings.input;

import org.jspecify.annotations.NullMarked;
