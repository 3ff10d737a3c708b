/** Reliable FIFO links between nodes, over Artery, which may drop any frame. A {@link dev.hustings.cluster.links.Station} is one node's end of them. */
@NullMarked
package dev.hustings.cluster.links;

import org.jspecify.annotations.NullMarked;
