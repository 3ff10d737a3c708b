/** Groups for applications: multicast with views, or with optimistic and final total order, as callbacks, typed messages or streams. Start from {@link dev.hustings.cluster.group.Group}. */
@NullMarked
package dev.hustings.cluster.group;

import org.jspecify.annotations.NullMarked;
