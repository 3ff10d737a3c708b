/** Total order, with optimistic and final delivery. */
@NullMarked
package dev.hustings.order;

import org.jspecify.annotations.NullMarked;
