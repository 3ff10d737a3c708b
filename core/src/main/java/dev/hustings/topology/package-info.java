/** Processors joined by links. Engines and observers see a topology; a processor sees only its ports. */
@NullMarked
package dev.hustings.topology;

import org.jspecify.annotations.NullMarked;
