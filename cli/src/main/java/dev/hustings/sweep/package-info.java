/** Statistics of any algorithm over sizes: seeded runs in the simulator on every core, a fit of the mean, and their files. */
@NullMarked
package dev.hustings.sweep;

import org.jspecify.annotations.NullMarked;
