/** Pekko's {@code Lease} on Hustings's voters. It is enabled by configuration: {@code use-lease = hustings.lease}. */
@NullMarked
package dev.hustings.cluster.lease;

import org.jspecify.annotations.NullMarked;
