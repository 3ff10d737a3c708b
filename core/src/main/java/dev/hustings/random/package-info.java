/** The only source of chance in Hustings: seeded, and the same on every JVM. */
@NullMarked
package dev.hustings.random;

import org.jspecify.annotations.NullMarked;
