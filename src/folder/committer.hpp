#pragma once

#include "folder/state.hpp"

namespace memcard::folder {

/// Does all of `FolderCard::commit` for one session.
void commit_record(FolderCard::State& card, Session& session, const Commit& commit, Result& result);

}  // namespace memcard::folder
