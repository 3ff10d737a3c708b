/** Topologies from users' files: GraphML, GML, DOT and edge lists. Whatever is wrong is refused with its file and line. */
@NullMarked
package dev.hustings.graphfiles;

import org.jspecify.annotations.NullMarked;
