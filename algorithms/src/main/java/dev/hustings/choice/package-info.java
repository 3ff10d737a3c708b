/** Which election to use: the cheapest one that is safe in a situation, or the theorem that says there is none. */
@NullMarked
package dev.hustings.choice;

import org.jspecify.annotations.NullMarked;
