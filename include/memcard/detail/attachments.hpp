#pragma once

#include <string_view>
#include <utility>

#include "memcard/buffer.hpp"
#include "memcard/detail/save_base.hpp"

namespace memcard::detail {

/// A record's parts, thumbnail and summary. What a load finds is written back by each store, unless it
/// has been replaced.
class Attachments : public Trailer {
 public:
  Attachments(Buffer& part_bytes, Buffer& thumbnail_bytes, Buffer& summary_bytes)
      : parts{part_bytes}, thumbnail{thumbnail_bytes}, summary{summary_bytes} {}
  Attachments(const Attachments&) = delete;
  Attachments& operator=(const Attachments&) = delete;

  void read(const Document* document, Result& result) override;
  [[nodiscard]] Cause append(Buffer& record, Commit& commit) override;

  Buffer& parts;
  Buffer& thumbnail;
  Buffer& summary;

  /// Something that keeps a value of its own in `parts` or `summary`.
  struct Claim {
    virtual void loaded() = 0;
    [[nodiscard]] virtual Cause storing() = 0;
    [[nodiscard]] virtual bool holds(std::string_view /*part*/) const { return false; }

    Attachments* owner = nullptr;
    Claim* next = nullptr;

   protected:
    ~Claim() = default;
  };

  void add(Claim& claim) {
    claim.owner = this;
    claim.next = std::exchange(claims, &claim);
  }
  void remove(const Claim& claim) {
    Claim** link = &claims;
    while (*link != &claim) link = &(*link)->next;
    *link = claim.next;
  }

  Claim* claims = nullptr;

 protected:
  ~Attachments();
};

template <class Parts, class Thumbnail, class Summary>
class AttachmentsIn final : public Attachments {
 public:
  AttachmentsIn() : Attachments{parts_, thumbnail_, summary_} {}

 private:
  Parts parts_;
  Thumbnail thumbnail_;
  Summary summary_;
};

using HeapAttachments = AttachmentsIn<HeapBuffer, HeapBuffer, HeapBuffer>;

}  // namespace memcard::detail
