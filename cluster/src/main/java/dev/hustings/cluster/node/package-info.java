/** Starts actor systems that are cluster nodes, for the command line, tests and applications that have none. */
@NullMarked
package dev.hustings.cluster.node;

import org.jspecify.annotations.NullMarked;
