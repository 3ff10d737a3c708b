/** What fault-tolerant protocols stand on, each written once: stubborn channels, reliable FIFO links and a failure detector. */
@NullMarked
package dev.hustings.layers;

import org.jspecify.annotations.NullMarked;
