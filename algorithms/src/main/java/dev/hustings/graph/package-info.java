/** Election on any graph. */
@NullMarked
package dev.hustings.graph;

import org.jspecify.annotations.NullMarked;
