/** An actor that runs on the leader's node and moves with the leadership, and a proxy that reaches it from every voter. */
@NullMarked
package dev.hustings.cluster.singleton;

import org.jspecify.annotations.NullMarked;
