/** The fault supervisor: the actor that runs a scenario on real actors, and changes its links on command. */
@NullMarked
package dev.hustings.supervisor;

import org.jspecify.annotations.NullMarked;
