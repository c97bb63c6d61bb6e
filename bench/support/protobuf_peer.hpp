#pragma once

#include "saves.pb.h"
#include "support/workloads.hpp"

/// Between the game's structs and protobuf's messages. `to_message` expects an empty message.
namespace bench {

void to_message(const S1& save, pb::S1& message);
void to_message(const S2& save, pb::S2& message);
void to_message(const S3& save, pb::S3& message);
void from_message(const pb::S1& message, S1& save);
void from_message(const pb::S2& message, S2& save);
void from_message(const pb::S3& message, S3& save);

}  // namespace bench
