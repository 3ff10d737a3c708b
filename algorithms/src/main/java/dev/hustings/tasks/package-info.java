/** Tasks for shared memory, each with a code that solves it and the properties that judge it. {@link dev.hustings.tasks.Tasks} offers them as algorithms. */
@NullMarked
package dev.hustings.tasks;

import org.jspecify.annotations.NullMarked;
