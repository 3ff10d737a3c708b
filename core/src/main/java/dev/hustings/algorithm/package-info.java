/**
 * An algorithm is a protocol together with what it assumes, what it solves and what it costs. The registry lists them.
 */
@NullMarked
package dev.hustings.algorithm;

import org.jspecify.annotations.NullMarked;
