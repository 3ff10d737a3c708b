/** The cluster engine: the actor runtime over several nodes, under one referee and one fault supervisor. Start from {@link dev.hustings.cluster.engine.ClusterEngine}. */
@NullMarked
package dev.hustings.cluster.engine;

import org.jspecify.annotations.NullMarked;
