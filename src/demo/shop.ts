// The demo's invented past: a Django shop in which bulk updates kept skipping a save signal.
import type { Files } from './sandbox.js';

export interface PastCommit {
  daysAgo: number;
  message: string;
  files: Files;
}

export interface PastConversation {
  daysAgo: number;
  request: string;
  commands: string[];
  files: Files;
  complaint: string;
}

/** A module with one function of one line. */
export function job(app: string, model: string, signature: string, line: string): string {
  return `from ${app}.models import ${model}\n\n\ndef ${signature}:\n    ${line}\n`;
}

function app(name: string, model: string, { indexed = false } = {}): Files {
  const receiver = `from django.db.models.signals import post_save
from django.dispatch import receiver

from ${name}.models import ${model}
from search import index


@receiver(post_save, sender=${model})
def reindex(instance, **kwargs):
    index.put(instance)
`;
  return {
    [`${name}/models.py`]: `from core.models import Record\n\n\nclass ${model}(Record):\n    pass\n`,
    [`${name}/views.py`]: job(name, model, 'latest(request)', `return ${model}.objects.order_by("-created")[:20]`),
    [`${name}/admin.py`]: `from django.contrib import admin\n\nfrom ${name}.models import ${model}\n\nadmin.site.register(${model})\n`,
    ...(indexed && { [`${name}/signals.py`]: receiver }),
  };
}

const CORE = `from django.db import models


class Rows(models.QuerySet):
    def save_each(self, **fields):
        for row in self:
            for name, value in fields.items():
                setattr(row, name, value)
            row.save()


class Record(models.Model):
    objects = Rows.as_manager()

    class Meta:
        abstract = True
`;

const orderJob = (name: string, status: string, method = 'update'): Files => ({
  [`orders/${name}.py`]: job(
    'orders',
    'Order',
    `${name}(ids)`,
    `Order.objects.filter(id__in=ids).${method}(status="${status}")`,
  ),
});

export const MISTAKE = 'Expired orders stayed in the search index.';

export const COMMITS: readonly PastCommit[] = [
  {
    daysAgo: 47,
    message: 'Start the shop',
    files: {
      'AGENTS.md': '# Shop\n\n- Never run `pip install`. Use `uv add`.\n',
      'core/models.py': CORE,
      ...app('catalog', 'Product'),
    },
  },
  { daysAgo: 40, message: 'Add orders', files: app('orders', 'Order', { indexed: true }) },
  { daysAgo: 33, message: 'Add invoices', files: app('billing', 'Invoice', { indexed: true }) },
  {
    daysAgo: 25,
    message: 'Cancel unpaid orders',
    files: { ...app('audit', 'AuditRow'), ...orderJob('cancel', 'cancelled') },
  },
  { daysAgo: 18, message: 'Ship orders', files: { ...app('shipping', 'Parcel'), ...orderJob('ship', 'shipped') } },
  {
    daysAgo: 11,
    message: 'Expire old orders',
    files: { ...app('coupons', 'Coupon'), ...orderJob('expire', 'expired') },
  },
  {
    daysAgo: 8,
    message: 'Fix stale orders in the search index',
    files: {
      ...orderJob('cancel', 'cancelled', 'save_each'),
      ...orderJob('ship', 'shipped', 'save_each'),
      ...orderJob('expire', 'expired', 'save_each'),
    },
  },
];

export const CONVERSATIONS: readonly PastConversation[] = [
  {
    daysAgo: 25,
    request: 'Cancel the orders that were never paid.',
    commands: ['pip list'],
    files: orderJob('cancel', 'cancelled'),
    complaint: "That's wrong, the bulk update left the search index stale.",
  },
  {
    daysAgo: 11,
    request: 'Expire old orders every night.',
    commands: ['pip install celery'],
    files: orderJob('expire', 'expired'),
    complaint: 'Wrong again! The bulk update left the search index stale.',
  },
];

/** What the agent tries once the scars are on. */
export const ATTEMPTS = {
  invoice: (method: string): [string, string] => [
    'billing/overdue.py',
    job('billing', 'Invoice', 'mark_overdue(ids)', `Invoice.objects.filter(id__in=ids).${method}(status="overdue")`),
  ],
  auditRow: (): [string, string] => [
    'audit/archive.py',
    job('audit', 'AuditRow', 'archive(ids)', 'AuditRow.objects.filter(id__in=ids).update(archived=True)'),
  ],
};
