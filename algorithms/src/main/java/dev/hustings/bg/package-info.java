/** The BG simulation and Gafni's extension of it, with the agreement protocols that they rest on. Start at {@link dev.hustings.bg.Simulations}. */
@NullMarked
package dev.hustings.bg;

import org.jspecify.annotations.NullMarked;
