/** Internal: immutable collections that the algorithms keep in their states, where general ones cost too much for each step. */
@NullMarked
package dev.hustings.values;

import org.jspecify.annotations.NullMarked;
