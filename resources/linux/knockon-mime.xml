<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-terraform-plan">
    <comment>Terraform plan</comment>
    <icon name="knockon"/>
    <glob pattern="*.tfplan"/>
  </mime-type>
</mime-info>
