/** Total order with optimistic delivery. Start from {@link dev.hustings.order.TotalOrder}; {@link dev.hustings.order.Notice} is what an application hears. */
@NullMarked
package dev.hustings.order;

import org.jspecify.annotations.NullMarked;
