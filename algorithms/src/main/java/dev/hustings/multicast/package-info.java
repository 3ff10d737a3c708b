/** What the group protocols share: an application's payloads, and its request to multicast them. */
@NullMarked
package dev.hustings.multicast;

import org.jspecify.annotations.NullMarked;
