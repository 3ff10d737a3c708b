/**
 * The checker: every schedule of a small network, explored with the protocol's own code. Start from {@link
 * dev.hustings.checker.Checker}.
 */
@NullMarked
package dev.hustings.checker;

import org.jspecify.annotations.NullMarked;
