/**
 * The actor runtime: one typed actor for each processor, with a FIFO mailbox for each link. Start from {@link
 * dev.hustings.actors.Run}.
 */
@NullMarked
package dev.hustings.actors;

import org.jspecify.annotations.NullMarked;
