/** Reliable FIFO links between nodes, over Artery, which may drop any frame. Users meet only their metrics and addresses. */
@NullMarked
package dev.hustings.cluster.links;

import org.jspecify.annotations.NullMarked;
