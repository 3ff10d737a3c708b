/** Small programs and protocols that use the public API alone. {@code examples/run NAME} starts one. */
@NullMarked
package dev.hustings.examples;

import org.jspecify.annotations.NullMarked;
