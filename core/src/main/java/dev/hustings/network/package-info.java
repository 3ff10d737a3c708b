/**
 * What to run: an algorithm on a topology, with ids, initiators and a seed. Every engine takes the same description.
 */
@NullMarked
package dev.hustings.network;

import org.jspecify.annotations.NullMarked;
