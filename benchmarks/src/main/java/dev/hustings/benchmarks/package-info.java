/**
 * Hustings beside its peers. Each side runs in a process of its own with the same flags, the sides take turns, and
 * medians are compared.
 */
@NullMarked
package dev.hustings.benchmarks;

import org.jspecify.annotations.NullMarked;
