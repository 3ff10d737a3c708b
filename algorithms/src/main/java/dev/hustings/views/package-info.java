/** Partitionable view synchrony, and atomic commitment over it. */
@NullMarked
package dev.hustings.views;

import org.jspecify.annotations.NullMarked;
