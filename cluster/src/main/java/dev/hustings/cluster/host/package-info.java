/** Runs one processor of an endless protocol on each member node, for as long as the node lives. Start from {@link dev.hustings.cluster.host.Hosting}. */
@NullMarked
package dev.hustings.cluster.host;

import org.jspecify.annotations.NullMarked;
